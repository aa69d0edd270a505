"""The settings that load and build take as flags."""

from dataclasses import dataclass, replace
from typing import Any

from emosql.errors import EmosqlError, require_choice
from emosql.model.methods import METHODS
from emosql.store.files import PathLike
from emosql.store.settings import Settings, Tokenizer
from emosql.text import tokenizing


@dataclass(frozen=True)
class Choices:
    """None leaves a setting as it is."""

    method: str | None = None
    amplify: float | None = None
    min_votes: float | None = None
    audience: str | None = None
    tokenizer: str | None = None
    stem: str | None = None
    user_dict: PathLike | None = None
    pairs: bool | None = None

    def applied(self, settings: Settings) -> Settings:
        require_choice("method", self.method or settings.method, METHODS)
        tokenizer = tokenizing.requested(
            settings.tokenizer, self.tokenizer, self.stem, self.user_dict, self.pairs
        )
        # A stemmer or a user dictionary goes with one tokenizer, which must then stay.
        is_free = (
            self.tokenizer in (None, "auto") and not tokenizer.stem and not tokenizer.user_dict
        )
        is_automatic = is_free and (tokenizer.is_automatic or tokenizer.name == "auto")
        plain: dict[str, Any] = {
            "method": self.method,
            "amplify": self.amplify,
            "min_votes": self.min_votes,
        }
        return replace(
            settings,
            **{name: value for name, value in plain.items() if value is not None},
            audience=settings.audience if self.audience is None else self.audience or None,
            tokenizer=replace(tokenizer, is_automatic=is_automatic),
        )

    def for_load(self, settings: Settings) -> Settings:
        """Only the first load may set the tokenizer."""
        if not settings.emotions:
            return self.applied(settings)
        asked = replace(
            self, tokenizer=None if self.tokenizer == "auto" else self.tokenizer
        ).applied(settings)
        if asked.tokenizer != settings.tokenizer:
            raise EmosqlError(
                f"This database's tokenizer is {settings.tokenizer}, and the load asks for {asked.tokenizer}. "
                "Leave those flags out, or change it first with: "
                f"emosql build --tokenizer {_flags(settings.tokenizer, asked.tokenizer)}"
            )
        return asked


def _flags(stored: Tokenizer, asked: Tokenizer) -> str:
    """A flag that is left out keeps its setting, so what must go is named too."""
    dropped = {
        " --stem none": stored.stem and not asked.stem,
        " --user-dict ''": stored.user_dict and not asked.user_dict,
        " --no-pairs": stored.pairs and not asked.pairs,
    }
    flags = str(asked).replace("--user-dict", "--user-dict FILE")
    return flags + "".join(flag for flag, goes in dropped.items() if goes)
