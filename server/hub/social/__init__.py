"""Chats and friends, as this hub's connections follow them."""
