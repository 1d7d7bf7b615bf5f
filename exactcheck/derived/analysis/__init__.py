"""What the rules of analysis share: signs on a region, covers by boxes, limits, and the mean value theorem."""
