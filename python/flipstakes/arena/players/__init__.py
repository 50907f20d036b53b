"""What players of any game need: their descriptions, processes, clocks and faults."""
