"""The exercises of chapter 17, one in each file."""
