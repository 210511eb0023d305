CONV2D: {cycles: 9, fused: true}
ADD: {cycles: 1, fused: false}
