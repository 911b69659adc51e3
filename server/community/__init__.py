"""What outlasts a room: guests, results, boards, the Daily and reviews."""
