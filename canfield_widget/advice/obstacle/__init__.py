"""Why a position is lost, with nothing said that is not proved."""
