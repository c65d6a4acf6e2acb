"""What the solver's results mean for a player: hints, plans, obstacles, odds and reviews."""
