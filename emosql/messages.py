"""Where the stages say what they are doing. The CLI shows both; in Python they are loggers."""

import logging

note = logging.getLogger("emosql.notes").warning
progress = logging.getLogger("emosql.progress").info
