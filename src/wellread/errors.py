"""Failures that a person can act on. Each message is one line and names the fix."""


class WellreadError(Exception):
    pass


class UsageError(WellreadError):
    """The request or a setting is wrong."""


class NotFoundError(WellreadError):
    """There is no such thing, or it is another user's."""


class StorageError(WellreadError):
    pass


class SearchError(WellreadError):
    pass


class ModelError(WellreadError):
    pass


class EmbeddingError(WellreadError):
    pass
