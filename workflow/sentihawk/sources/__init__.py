"""The catalogue of downloads, and how they are fetched and opened."""
