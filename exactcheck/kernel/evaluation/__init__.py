"""The values and the canonical forms of terms.

Each leans on the other: a form uses the signs that enclosures give, and forms decide the ties that enclosures cannot.
"""
