"""What goes over the wire, in both directions, and the two codecs.

After a change here, run `scripts/generate` to update `schema.json` and the browser's types.
"""
