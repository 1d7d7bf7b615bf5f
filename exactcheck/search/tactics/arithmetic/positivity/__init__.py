"""One rational or radical inequality in a few variables: symmetry, homogeneous forms, cones and tangents."""
