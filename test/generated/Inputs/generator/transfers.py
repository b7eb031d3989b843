"""The ways in which two ranks move records, in terms that suit every language."""

from dataclasses import dataclass

# The rank from which record i of the incoming buffer comes.
PEER, ROOT, EACH = "(1 - rank)", "0", "(i / count)"


@dataclass(frozen=True)
class Call:
    routine: str
    arguments: str  # With the fields that each language's writer fills in.
    rank: int | None = None  # The only rank that makes it.


@dataclass(frozen=True)
class Transfer:
    """Moves records from the buffer `outgoing` to `incoming`."""

    calls: tuple[Call, ...]
    sender: str = PEER
    receiver: int | None = None  # The only rank that receives.
    scatters: bool = False  # `outgoing` has one block for each rank.
    one_buffer: bool = False  # The root sends from `incoming`.

    @property
    def gathers(self) -> bool:
        return self.sender == EACH

    def mentions(self, word: str) -> bool:
        return any(word in call.arguments for call in self.calls)


PACKED_BYTES = 200_000
_OUT = "{outgoing}, {send_count}, {type}"
_IN = "{incoming}, {receive_count}, {type}"
_TO_PEER = "1 - rank, 7, {comm}"
_WAIT = Call("Waitall", "2, requests, MPI_STATUSES_IGNORE")
_RECEIVE = Call("Recv", f"{_IN}, 0, 7, {{comm}}, MPI_STATUS_IGNORE", 1)
_SEND_IN_PLACE = Call("Send", "{incoming}, {send_count}, {type}, 1, 7, {comm}", 0)


def _collective(routine: str, root: str = "") -> tuple[Call, ...]:
    return (Call(routine, f"{_OUT}, {_IN}, {root}{{comm}}"),)


TRANSFERS = [
    *3 * [Transfer((Call("Bcast", f"{_IN}, 0, {{comm}}"),), ROOT, 1, one_buffer=True)],
    *2 * [Transfer((_SEND_IN_PLACE, _RECEIVE), ROOT, 1, one_buffer=True)],
    *(
        Transfer((Call(send, f"{_OUT}, 1, 7, {{comm}}", 0), _RECEIVE), ROOT, 1)
        for send in ("Send", "Send", "Ssend")
    ),
    *(
        Transfer(
            (
                Call("Irecv", f"{_IN}, {_TO_PEER}, {{first_request}}"),
                Call(send, f"{_OUT}, {_TO_PEER}, {{second_request}}"),
                _WAIT,
            )
        )
        for send in ("Isend", "Issend")
    ),
    Transfer(
        (
            Call("Recv_init", f"{_IN}, {_TO_PEER}, {{first_request}}"),
            Call("Send_init", f"{_OUT}, {_TO_PEER}, {{second_request}}"),
            Call("Startall", "2, requests"),
            _WAIT,
            Call("Request_free", "{first_request}"),
            Call("Request_free", "{second_request}"),
        )
    ),
    Transfer(
        (
            Call(
                "Sendrecv", f"{_OUT}, 1 - rank, 7, {_IN}, {_TO_PEER}, MPI_STATUS_IGNORE"
            ),
        )
    ),
    Transfer(
        (
            Call("Ibcast", f"{_IN}, 0, {{comm}}, {{first_request}}"),
            Call("Wait", "{first_request}, MPI_STATUS_IGNORE"),
        ),
        ROOT,
        1,
        one_buffer=True,
    ),
    Transfer(_collective("Gather", "0, "), EACH, 0),
    Transfer(_collective("Allgather"), EACH),
    Transfer(_collective("Scatter", "0, "), ROOT, scatters=True),
    Transfer(_collective("Alltoall"), EACH, scatters=True),
    Transfer(
        (
            Call(
                "Gatherv",
                f"{_OUT}, {{incoming}}, counts, starts, {{type}}, 0, {{comm}}",
            ),
        ),
        EACH,
        0,
    ),
    Transfer(
        (
            Call(
                "Allgatherv",
                f"{_OUT}, {{incoming}}, counts, starts, {{type}}, {{comm}}",
            ),
        ),
        EACH,
    ),
    Transfer(
        (
            Call("Pack", f"{_OUT}, packed, {PACKED_BYTES}, {{written}}, {{comm}}"),
            Call(
                "Sendrecv_replace",
                f"packed, {PACKED_BYTES}, MPI_PACKED, 1 - rank, 7, {_TO_PEER}, "
                "MPI_STATUS_IGNORE",
            ),
            Call("Unpack", f"packed, {PACKED_BYTES}, {{taken}}, {_IN}, {{comm}}"),
        )
    ),
    Transfer(
        (
            Call(
                "Win_create", "{incoming}, {bytes}, 1, MPI_INFO_NULL, {comm}, {window}"
            ),
            Call("Win_fence", "0, window"),
            Call(
                "Put",
                f"{_OUT}, 1 - rank, {{zero}}, {{receive_count}}, {{type}}, window",
            ),
            Call("Win_fence", "0, window"),
            Call("Win_free", "{window}"),
        )
    ),
]
