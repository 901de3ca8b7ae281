"""What the page shows, and how links and controls change it."""
