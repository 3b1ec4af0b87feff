"""The exercises of chapter 06, one in each file."""
