"""From pages to ranked passages, and the vectors that rank them."""
