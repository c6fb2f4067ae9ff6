"""Fits randomised regression trees with equal priors."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.utils.class_weight import compute_sample_weight

from engine.scoring.forest import Forest


def fit_trees(
    inputs: ArrayLike, classes: ArrayLike, trees: int, leaves: int, seed: int
) -> ExtraTreesRegressor:
    """Every class weighs the same, however rare it is, as the EduSpeak paper advises."""
    fitted = ExtraTreesRegressor(
        trees, max_leaf_nodes=leaves, min_samples_leaf=12, max_features=1.0, random_state=seed
    )
    return fitted.fit(inputs, classes, sample_weight=compute_sample_weight("balanced", classes))


def as_forest(fitted: ExtraTreesRegressor) -> Forest:
    trees = [estimator.tree_ for estimator in fitted.estimators_]
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    children = [
        root
        + np.where(
            tree.children_left < 0, np.arange(tree.node_count), [tree.children_left, tree.children_right]
        ).T
        for root, tree in zip(roots, trees, strict=True)
    ]
    return Forest(
        roots.astype(np.int16),
        np.concatenate([tree.feature.clip(0) for tree in trees]).astype(np.int8),
        np.concatenate([tree.threshold for tree in trees]).astype(np.float32),
        np.concatenate(children).astype(np.int16),
        np.concatenate([tree.value.ravel() for tree in trees]).astype(np.float32),
    )
