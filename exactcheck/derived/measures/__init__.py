"""Theorems about integrals and expectations, from the kernel's laws of measures."""
