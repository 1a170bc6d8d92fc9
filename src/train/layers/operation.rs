//! Putting an operation of our own into Burn's graph.

use burn::{
    backend::{
        Autodiff, Backend, DispatchKindConversion, DispatchTensor, Flex,
        autodiff::{
            checkpoint::{base::Checkpointer, strategy::NoCheckpointing},
            grads::Gradients,
            ops::{Backward, Ops},
        },
    },
    tensor::Tensor,
};

/// From the slopes of an operation's output to those of its inputs. `None` leaves an input out of Burn's gradients.
type Rule<const N: usize> = Box<dyn FnOnce(Tensor<2>) -> [Option<Tensor<2>>; N] + Send>;

#[derive(derive_more::Debug)]
#[debug("an operation of Touchmove's")]
struct Operation<const N: usize>(Rule<N>);

/// The `output` that a kernel made of `inputs`, as a tensor that Burn differentiates by the `backward` rule.
pub(super) fn with_gradient<const N: usize>(
    inputs: [Tensor<2>; N],
    output: Tensor<2>,
    backward: impl FnOnce(Tensor<2>) -> [Option<Tensor<2>>; N] + Send + 'static,
) -> Tensor<2> {
    let operation = Operation(Box::new(backward));
    #[cfg(feature = "gpu")]
    if super::gpu_kernel::is_on_gpu(&output) {
        return operation.record::<burn::backend::Cube>(inputs, output);
    }
    operation.record::<Flex>(inputs, output)
}

const ONE_DEVICE: &str = "an operation's tensors are on one device";

impl<const N: usize> Operation<N> {
    fn record<B: Backend>(self, inputs: [Tensor<2>; N], output: Tensor<2>) -> Tensor<2>
    where
        DispatchTensor: DispatchKindConversion<B> + DispatchKindConversion<Autodiff<B>>,
    {
        let nodes = inputs.map(|input| input.autodiff().try_into_primitive::<Autodiff<B>>().expect(ONE_DEVICE).node());
        let step = Backward::<B, N>::prepare::<NoCheckpointing>(self, nodes).compute_bound();
        Tensor::from_primitive::<Autodiff<B>>(step.stateless(output.try_into_primitive::<B>().expect(ONE_DEVICE)))
    }
}

impl<B: Backend, const N: usize> Backward<B, N> for Operation<N>
where
    DispatchTensor: DispatchKindConversion<B>,
{
    type State = ();

    fn backward(self, ops: Ops<(), N>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let slopes = self.0(Tensor::from_primitive::<B>(gradients.consume::<B>(&ops.node)));
        for (input, slopes) in ops.parents.into_iter().zip(slopes) {
            if let Some((input, slopes)) = input.zip(slopes) {
                gradients.register::<B>(input.id, slopes.try_into_primitive::<B>().expect(ONE_DEVICE));
            }
        }
    }
}
