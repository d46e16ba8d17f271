"""The algorithms that more than one game uses to fulfil the contracts."""
