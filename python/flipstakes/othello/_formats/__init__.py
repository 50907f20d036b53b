"""Files of games. Each format is one module; `reading` and `writing` list them."""
