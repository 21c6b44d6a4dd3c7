"""Sentiment analysis that knows who is speaking, what they said before, and about what."""

__version__ = "0.1.0"
