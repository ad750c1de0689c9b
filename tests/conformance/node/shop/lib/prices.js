// exports.coffee = 4;
exports.tea = 3;
exports['iced-tea'] = 4;
exports.绿茶 = 5;
