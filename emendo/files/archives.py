"""Office files, which are ZIP archives of XML."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from emendo.errors import InvalidInput
from emendo.files.limits import MAX_UNZIPPED_BYTES

DAMAGED = "The file is damaged or is not an ordinary office file. Open it and save it again."


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


@contextmanager
def opened_archive(data: bytes) -> Iterator[ZipFile]:
    """Refuses an archive that unzips to too much, or whose content fails to parse."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
                raise InvalidInput(DAMAGED)
            if sum(member.file_size for member in members) > MAX_UNZIPPED_BYTES:
                raise InvalidInput(
                    f"The file unzips to more than the limit of {MAX_UNZIPPED_BYTES:,} bytes. "
                    "Split it."
                )
            yield archive
    except InvalidInput:
        raise
    except Exception as error:  # Damage surfaces from zlib, XML and openpyxl as almost any type.
        raise InvalidInput(DAMAGED) from error
