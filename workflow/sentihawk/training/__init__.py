"""The training loop, and saving and loading."""
