use burn::{
    nn::Embedding,
    tensor::{Int, Tensor, TensorData, activation::relu},
};
use fastrand::Rng;

use super::{move_kernel::MovePass, *};
use crate::train::{
    Device,
    device::{CpuMatrix, values_of},
    testing::relative_error,
};

/// Row 0 is in more bags than make a segment, and the last row in none.
#[test]
fn the_embedding_and_its_gradient_are_burns() {
    const SHAPE: [usize; 2] = [20, STRIP];
    let mut rng = Rng::with_seed(1);
    let lists: Vec<[u16; 3]> = (0..700).map(|_| [0, rng.u16(..19), rng.u16(..19)]).collect();
    let slopes: Vec<f32> = (0..lists.len() * STRIP).map(|_| rng.f32() - 0.5).collect();
    for device in [Device::cpu(), Device::cpu_as_gpu()] {
        let layer = Init { rng: rng.fork(), device: &device }.embedding(SHAPE, &[]);
        let ((tape, shares), table) = (Tape::new(&device), layer.weight.val());
        let gradient =
            |sums: &Tensor<2>| table.grad(&(sums.clone() * tape.constant(slopes.clone(), STRIP)).sum().backward());

        let indices = Tensor::<2, Int>::from_data(TensorData::new(lists.concat(), [lists.len(), 3]), &table.device());
        let expected = relu(Embedding { weight: layer.weight.clone() }.forward(indices).sum_dim(1).squeeze_dim(1));
        let expected_gradient = values_of(gradient(&expected).unwrap()).unwrap();

        let mut bags = Bags::default();
        for &rows in &lists {
            bags.push(rows);
        }
        let sums = layer.rectified(Lookup::new(bags, SHAPE[0], &device), &tape);
        let found = gradient(&sums).map_or_else(
            || {
                let table = TableGradient::sum(shares.try_iter().collect(), SHAPE);
                (0..SHAPE[0]).flat_map(|row| table.row(row)).flatten().copied().collect()
            },
            |tensor| values_of(tensor).unwrap(),
        );
        assert!(relative_error(&values_of(sums).unwrap(), &values_of(expected).unwrap()) < 1e-6);
        assert!(relative_error(&found, &expected_gradient) < 1e-5);
    }
}

#[test]
fn even_an_unlikely_move_is_pushed_down() {
    let mut bags = MoveBags::default();
    bags.pieces.close();
    for column in 0..2 {
        bags.moves.close();
        bags.places.push(Place { sample: 0, column, piece: 0 });
    }
    let ones = vec![1.0; STRIP];
    let (mut pass, _) =
        MovePass::forward(bags, &[], &ones, CpuMatrix::new(Device::cpu().matrix(ones.clone(), STRIP)), STRIP);
    assert_eq!(pass.backward(&[-1.0, 1e-6]).moves[STRIP..], [1e-6; STRIP]);
}
