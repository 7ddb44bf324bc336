"""Updates every catalogue from the code, begins one for each code given, and lists their faults."""

import sys

from bot.locales import catalogues
from bot.locales.extraction import template

if __name__ == "__main__":
    wanted, found = template(), []
    for code in dict.fromkeys([*catalogues.translated(), *sys.argv[1:]]):
        catalogue = catalogues.read(code)
        catalogue.update(wanted, update_creation_date=False)
        catalogues.write(code, catalogue)
        found += [f"{code}: {fault}" for fault in catalogues.faults(catalogue, wanted)]
    sys.exit("\n".join(found) or None)
