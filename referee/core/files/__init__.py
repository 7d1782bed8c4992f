"""Reading and writing files: boards, card libraries and deck lists."""
