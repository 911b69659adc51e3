"""The crowd of players behind `belote load`."""
