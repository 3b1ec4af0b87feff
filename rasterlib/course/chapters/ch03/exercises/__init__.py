"""The exercises of chapter 03, one in each file."""
