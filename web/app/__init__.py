"""The page's logic: messages from the shell go in, and HTML and effects come out."""

from web.app.messages import App

__all__ = ["App"]
