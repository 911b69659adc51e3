"""What goes over the wire: requests, frames, error codes and the two codecs."""
