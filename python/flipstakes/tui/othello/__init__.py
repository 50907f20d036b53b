"""`flipstakes othello play`: one `Sitting`, shown full screen or in plain lines."""
