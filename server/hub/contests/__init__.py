"""Live contests: a contest on its log, with its followers and the rooms of its round."""
