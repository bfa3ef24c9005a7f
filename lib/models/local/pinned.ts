export type PinnedModel = { revision: string; files: Record<string, string> };

/**
 * Every model that is downloaded unasked: its commit on the hub, and the SHA-256 of each file at that commit.
 * `stormdesk download-models` fetches all that is listed here.
 */
export const PINNED_MODELS: Record<string, PinnedModel> = {
  "Xenova/all-MiniLM-L6-v2": {
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    files: {
      "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
      "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
      "tokenizer_config.json": "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
    },
  },
  "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": {
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    files: {
      "onnx/model.onnx": "10f7a088420252b26caf819236ca2c9d2987afd0fc06fec7553b542a5655a05a",
      "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
      "tokenizer_config.json": "5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b",
    },
  },
  "cross-encoder/ms-marco-MiniLM-L6-v2": {
    revision: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    files: {
      "onnx/model.onnx": "5d3e70fd0c9ff14b9b5169a51e957b7a9c74897afd0a35ce4bd318150c1d4d4a",
      "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
      "tokenizer_config.json": "a5c2e5a7b1a29a0702cd28c08a399b5ecc110c263009d17f7e3b415f25905fd8",
    },
  },
  "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1": {
    revision: "1427fd652930e4ba29e8149678df786c240d8825",
    files: {
      "config.json": "cc2cfe51aa3fd759d21d21acf5dfd6994aa67a3c9210636d22e143699d336c77",
      "model.safetensors": "5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4",
      "tokenizer.json": "62c24cdc13d4c9952d63718d6c9fa4c287974249e16b7ade6d5a85e7bbb75626",
      "tokenizer_config.json": "e7fbfbfa6347b4e414c1cee50d142e2c2f9a895dad68b068ae83a8b564c3837e",
    },
  },
  "deepset/tinyroberta-squad2": {
    revision: "6c0910dd5a11c2e245a1ca05f63383f7338f1fcd",
    files: {
      "config.json": "7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67",
      "model.safetensors": "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
      "tokenizer.json": "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
      "tokenizer_config.json": "3b77521115e4231e4f4c7f7786ddc1e14710c90aae66ca2d8c92f5e1b0ca516c",
    },
  },
  "google/flan-t5-base": {
    revision: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    files: {
      "config.json": "7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940",
      "model.safetensors": "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8",
      "tokenizer.json": "fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a",
      "tokenizer_config.json": "4c55124402e4ce48c7125d04b9af152a125eda9e7c80829f8f99f2ec69f3f68d",
    },
  },
  "MoritzLaurer/deberta-v3-base-zeroshot-v2.0": {
    revision: "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
    files: {
      "config.json": "a1c8011b852ae46d6ac26160d358fa595861d261352885f8f7bfcd2811030d9f",
      "model.safetensors": "6e8f2af78c828dcbd5243aac40fb87430376f0b8a9c288f4993df3ea3558d557",
      "tokenizer.json": "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
      "tokenizer_config.json": "f5a1a74a632c0e9225e09a21ddf60c2e70ef5d3bfc1f261a24fd8ddab27254d2",
    },
  },
  "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli": {
    revision: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    files: {
      "config.json": "7f9d420b616691c5b575bab8839719aefbddc656d8e1316519414b097ce43e3d",
      "model.safetensors": "c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b",
      "tokenizer.json": "7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a",
      "tokenizer_config.json": "556a192d83e3edb45a09a6207095dd9295c3b2279062e5cc430feac4cb7a0817",
    },
  },
  "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": {
    revision: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    files: {
      "config.json": "bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b",
      "model.safetensors": "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
      "tokenizer.json": "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
      "tokenizer_config.json": "25e9f84c6b43da7bff43a0aee8eeee2c8a39d246823d8464b9275ef704eab42f",
    },
  },
};
