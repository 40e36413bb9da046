from feedback.golden import loading
from feedback.models import Encoder
from feedback.taste import encoders


def ready_encoder() -> Encoder:
    """The encoder to compare texts with, once the golden set is as the settings ask."""
    encoder = encoders.active_encoder()
    loading.load_if_changed(encoder)
    return encoder
