"""Places, zones and links, the legs that they give, and route finding."""
