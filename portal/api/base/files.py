"""Downloads."""

from io import BytesIO

from django.http import FileResponse

from competitions.journal.outbox import File

PDF = "application/pdf"


def download(file: File) -> FileResponse:
    return FileResponse(BytesIO(file.content), as_attachment=True, filename=file.name)
