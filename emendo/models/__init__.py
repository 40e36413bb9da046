from emendo.models.job import Heartbeat, Job, Queue
from emendo.models.model_call import ModelCall
from emendo.models.prompt import PromptVersion
from emendo.models.token import ApiToken, Role

__all__ = ["ApiToken", "Heartbeat", "Job", "ModelCall", "PromptVersion", "Queue", "Role"]
