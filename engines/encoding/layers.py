"""Linear layers for inference, where nearly all of an encoder's time goes."""

import torch

DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
_ONE_DNN = (
    DEVICE.type == "cpu"
    and torch.backends.mkldnn.is_available()
    and "AVX" in torch.backends.cpu.get_cpu_capability()
)


class Linear(torch.nn.Module):
    """On x86, oneDNN multiplies by weights laid out in advance, up to twice as fast as torch's default."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None, gelu: bool = False) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(weight, 256) if _ONE_DNN else weight
        self.bias, self._gelu = bias, gelu

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        inputs = inputs.to(self.weight.dtype)
        if _ONE_DNN:
            after: tuple[object, ...] = ("gelu", [], "none") if self._gelu else ("none", [], "")
            return torch.ops.mkldnn._linear_pointwise(inputs, self.weight, self.bias, *after)
        outputs = torch.nn.functional.linear(inputs, self.weight, self.bias)
        return torch.nn.functional.gelu(outputs) if self._gelu else outputs


def speed_up(model: torch.nn.Module) -> None:
    if _ONE_DNN:
        for name, module in list(model.named_modules()):
            if type(module) is torch.nn.Linear:
                bias = None if module.bias is None else module.bias.detach()
                model.set_submodule(name, Linear(module.weight.detach(), bias))
