"""An import-linter contract that reads the games from the catalog.

Wildcards cannot do this, as they match `engines.contract` and `cogs.general` too.
"""

from importlinter import Contract, ContractCheck, output

from engines.catalog import GAMES, package_name


class OnlyItsOwnCog(Contract):
    """A game's engine may be imported only by itself and by that game's cog."""

    def check(self, graph, verbose):
        broken = []
        for name in map(package_name, GAMES):
            engine = _modules_in(graph, f"engines.{name}")
            allowed = engine | _modules_in(graph, f"cogs.{name}")
            for module in engine:
                strangers = graph.find_modules_that_directly_import(module) - allowed
                broken += [f"{stranger} -> {module}" for stranger in strangers]
        return ContractCheck(kept=not broken, metadata={"imports": sorted(broken)})

    def render_broken_contract(self, check):
        for line in check.metadata["imports"]:
            output.print_error(line)


def _modules_in(graph, package):
    return {package, *graph.find_descendants(package)}
