"""One file per model, and the layers they share."""
