"""`flipstakes longshot play`: one `Sitting`, shown full screen or in plain lines."""
