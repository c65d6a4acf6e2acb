"""What the browser is sent, as typed payloads. Nothing here imports anywidget."""
