"""The table of commands."""

import typer

from exact.cli.audit import audit
from exact.cli.check import check
from exact.cli.contract import contract
from exact.cli.monitoring import monitoring
from exact.cli.output import errors_as_messages
from exact.cli.prove import prove
from exact.cli.simulate import simulate
from exact.cli.solve import solve
from exact.cli.sweep import sweep
from exact.cli.tables import tables
from exact.cli.verify import verify

app = typer.Typer(
    help="Exact solvers and an independent checker for regret proofs about learning in games.",
    epilog="Exit codes: 0 all as expected, 1 something is false, rejected or undecided, 2 bad input.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for command in (verify, solve, check, sweep, prove, audit, tables, simulate, monitoring, contract):
    app.command()(errors_as_messages()(command))
