"""The usual recipe for a folder of photos, in PyTorch. photos.py runs it in a Python of its own."""

import sys
import time

import numpy as np
import timm
import torch
from safetensors.torch import load_file
from torchvision import datasets, transforms

job, weights, source = sys.argv[1:]
network = timm.create_model("mobilenetv3_small_100").eval()
network.load_state_dict(load_file(weights))
normalise = transforms.Normalize(timm.data.IMAGENET_DEFAULT_MEAN, timm.data.IMAGENET_DEFAULT_STD)


@torch.inference_mode()
def features(batch):
    return network.forward_features(batch).mean((2, 3)).numpy()


def embed(images):
    batches = torch.from_numpy(images).permute(0, 3, 1, 2).split(32)
    return np.concatenate([features(normalise(batch / 255)) for batch in batches])


def fit_folder():
    from sklearn import linear_model, metrics, model_selection

    steps = [transforms.Resize(128), transforms.CenterCrop(128), transforms.ToTensor(), normalise]
    photos = datasets.ImageFolder(source, transforms.Compose(steps))
    loader = torch.utils.data.DataLoader(photos, batch_size=32, num_workers=2)
    X = np.concatenate([features(batch) for batch, _ in loader])
    X, X_test, y, y_test = model_selection.train_test_split(X, photos.targets, random_state=0)
    model = linear_model.LogisticRegression(C=0.1, max_iter=1000).fit(X, y)
    print(metrics.classification_report(y_test, model.predict(X_test)))


if __name__ == "__main__" and job == "folder":
    fit_folder()
elif __name__ == "__main__":
    images, times = np.load(source), []
    for _ in range(3):
        start = time.perf_counter()
        found = embed(images)
        times.append(time.perf_counter() - start)
    np.save(f"{source}.features.npy", found)
    print(1000 * min(times))
