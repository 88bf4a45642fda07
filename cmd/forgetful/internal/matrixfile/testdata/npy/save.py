"""Writes the arrays in this folder, with numpy itself."""
import numpy as np

A = np.array([[3, 1, 0], [2, 4, 100]])
for dtype in "i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16".split():
    np.save(f"same-{dtype}", A.astype(dtype))
np.save("same-fortran", np.asfortranarray(A, dtype="f8"))
for dtype in "i2 f2 f8".split():
    np.save(f"same-big-endian-{dtype}", A.astype(">" + dtype))
for name, array in {
    "bool": A > 2,
    "tenth": np.array([[0.1, -0.5]]),
    "least-half": np.array([[-(2.0**-24), 2.0**-14]], dtype="f2"),
    "least-int": np.array([[-(2**63), 2**53 + 1]]),
    "largest-uint": np.array([[2**64 - 1]], dtype="u8"),
    "nan": np.asfortranarray([[1, np.nan], [2, 3]]),
    "imaginary": A * 1j,
    "vector": A[0],
    "empty": A[:0],
    "both-players": np.array([A, -A]),
    "object": A.astype(object),
    "longdouble": np.zeros((1, 1), np.longdouble),
    "record": np.zeros((1, 1), [("a", "f8")]),
}.items():
    np.save(name, array)
