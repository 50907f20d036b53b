"""Both games for people at a keyboard: full screen, or by typed lines. No rule lives here."""
