"""What is known of every ship that the GM has, and finding one among them."""
