"""A mypy plugin that gives each model's `edit` that model's own fields as its arguments."""

from collections.abc import Callable

from mypy.nodes import ARG_NAMED_OPT, Var
from mypy.plugin import MethodSigContext, Plugin
from mypy.types import CallableType, Instance, Type, TypeVarType, UnionType, get_proper_type

MODEL = "shipyard.base_model.Model"


def _accepted(declared: Type, context: MethodSigContext) -> Type:
    """Validation makes tuples of sequences, tables of mappings and fractions of whole numbers."""
    proper, named = get_proper_type(declared), context.api.named_generic_type
    if isinstance(proper, UnionType):
        return UnionType([_accepted(item, context) for item in proper.items])
    if isinstance(proper, Instance) and proper.type.fullname == "builtins.tuple":
        return named("typing.Sequence", list(proper.args))
    if isinstance(proper, Instance) and proper.type.fullname == "shipyard.base_model.FrozenMap":
        return named("typing.Mapping", list(proper.args))
    if isinstance(proper, Instance) and proper.type.fullname == "fractions.Fraction":
        return UnionType([proper, named("builtins.int", [])])
    return declared


def _signature(context: MethodSigContext) -> CallableType:
    model = get_proper_type(context.type)
    if isinstance(model, TypeVarType):
        model = get_proper_type(model.upper_bound)
    if not isinstance(model, Instance) or not model.type.has_base(MODEL):
        return context.default_signature
    fields = {
        name: _accepted(symbol.node.type, context)
        for base in reversed(model.type.mro)
        if base.has_base(MODEL)
        for name, symbol in base.names.items()
        if isinstance(symbol.node, Var) and symbol.node.type and not symbol.node.is_classvar
    }
    return context.default_signature.copy_modified(
        arg_types=list(fields.values()),
        arg_kinds=[ARG_NAMED_OPT] * len(fields),
        arg_names=list(fields),
    )


class TypedEdits(Plugin):
    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], CallableType] | None:
        return _signature if fullname.endswith(".edit") else None


def plugin(version: str) -> type[Plugin]:
    return TypedEdits
