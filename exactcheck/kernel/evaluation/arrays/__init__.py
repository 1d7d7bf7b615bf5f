"""Many cases at once, on exact integer arrays. Only this package uses numpy, and it is loaded when first needed."""
