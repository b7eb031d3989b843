"""Small programs, each about one kind of fault that needs more than a transfer."""

from . import (
    byte_counts,
    capacities,
    handles,
    packing,
    reductions,
    requests,
    signatures,
    widths,
    windows,
)
from .scene import Author

SCENES: dict[str, Author] = {
    **byte_counts.SCENES,
    **reductions.SCENES,
    **packing.SCENES,
    **requests.SCENES,
    **windows.SCENES,
    **widths.SCENES,
    **handles.SCENES,
    **signatures.SCENES,
    **capacities.SCENES,
}
