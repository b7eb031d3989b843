"""Small programs, each about one kind of fault that needs more than a transfer."""

from . import (
    byte_counts,
    capacities,
    handles,
    mirrors,
    packing,
    reductions,
    requests,
    signatures,
    slices,
    widths,
    windows,
)
from .scene import Author

SCENES: dict[str, Author] = {
    **byte_counts.SCENES,
    **reductions.SCENES,
    **packing.SCENES,
    **slices.SCENES,
    **requests.SCENES,
    **windows.SCENES,
    **widths.SCENES,
    **handles.SCENES,
    **signatures.SCENES,
    **capacities.SCENES,
    **mirrors.SCENES,
}
