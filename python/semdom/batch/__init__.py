"""Converts whole crawls. The public names are `semdom.convert_many`, `semdom.convert_batch` and `datatrove.Semdom`.

    discover ─► tasks ─► pool ─► work (readers, rows) ─► series ─► store
    └─ coordinator ──┘   └─────────── workers ───────┘   └─ coordinator ─┘

Workers only read and convert, so a task can be repeated or abandoned at any moment. The coordinator alone writes:
it takes results in the order of the input, and commits each shard together with how far its inputs have been read.
Under `--fetch` it also downloads the pages (`web`), so that one process can be polite to each host.
"""
