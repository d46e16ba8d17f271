"""Making a site of the built files and an edition. `build.py` and the page's Publish screen both use this."""
