"""Sentence vectors from a small local model, downloaded on first use."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wellread.errors import EmbeddingError
from wellread.lazy import IMPORTING, Lazy
from wellread.settings import Settings
from wellread.text import is_latin, shorten

if TYPE_CHECKING:
    from fastembed import TextEmbedding

Vectors = NDArray[np.float32]

MODEL_FILE = "onnx/model_quantized.onnx"
FILES = [
    MODEL_FILE,
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
]
# Texts in a batch are padded to the longest, and the runtime keeps the memory that it took.
BATCH = 4
# The sizes of BERT's and MPNet's vocabularies, which nearly all English models use.
ENGLISH_VOCABULARIES = (30522, 30527)


class Embedder:
    def __init__(self, settings: Settings) -> None:
        self.name = settings.embedding_model
        self._cache = settings.model_cache
        self.model: Lazy[TextEmbedding] = Lazy(self._load)

    def reads(self, text: str) -> bool:
        """Whether its vector means anything. An English model only spells out other scripts."""
        return is_latin(text) or not self._english_only

    @cached_property
    def _english_only(self) -> bool:
        """Told from files, since loading the model, or even the hub's client, is slow."""
        downloads = self._cache.glob(f"models--{self.name.replace('/', '--')}/snapshots/*")
        for folder in (Path(self.name), *downloads):
            with suppress(OSError, ValueError):
                config = json.loads((folder / "config.json").read_bytes())
                return config.get("vocab_size") in ENGLISH_VOCABULARIES
        return bool(self.name == Settings.model_fields["embedding_model"].default)

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of unit length for each text."""
        model = await self.model.get()
        order = np.argsort([len(text) for text in texts])
        rows = await asyncio.to_thread(
            lambda: list(model.embed([texts[at] for at in order], batch_size=BATCH))
        )
        return np.array(rows, dtype=np.float32)[np.argsort(order)]

    def _load(self) -> "TextEmbedding":
        with IMPORTING:
            from fastembed import TextEmbedding
            from fastembed.common.model_description import ModelSource, PoolingType

            # Under a name of our own, so that it never clashes with one of fastembed's.
            name = f"wellread/{self.name}"
            if all(known["model"] != name for known in TextEmbedding.list_supported_models()):
                TextEmbedding.add_custom_model(
                    name, PoolingType.MEAN, True, ModelSource(hf=self.name), 0, MODEL_FILE
                )
        return TextEmbedding(name, str(self._cache), specific_model_path=str(self._download()))

    def _download(self) -> Path:
        """The model's folder. The hub's client moves a file into it only once the file is whole."""
        with IMPORTING:
            from huggingface_hub import snapshot_download, try_to_load_from_cache
            from huggingface_hub.utils.tqdm import disable_progress_bars

        if (Path(self.name) / MODEL_FILE).is_file():
            return Path(self.name)
        try:
            cached = [try_to_load_from_cache(self.name, file, self._cache) for file in FILES]
            if all(isinstance(path, str) for path in cached):
                return Path(str(cached[-1])).parent
            with disable_progress_bars():
                folder = Path(
                    snapshot_download(self.name, allow_patterns=FILES, cache_dir=self._cache)
                )
            for file in FILES:
                (folder / file).stat()
        except Exception as error:  # its errors come from four libraries, with no common base
            cause = shorten(str(error).strip().partition("\n")[0], 160)
            raise EmbeddingError(
                f"The embedding model {self.name} could not be downloaded ({cause}). Check the "
                "connection to huggingface.co, or set WELLREAD_EMBEDDING_MODEL to a folder with it."
            ) from error
        return folder
