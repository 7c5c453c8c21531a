// SPDX-License-Identifier: Apache-2.0
pragma solidity 0.8.39;

/// Makes many payments in one transaction, and each succeeds or fails alone. It has no owner and no
/// storage, keeps no money, and moves only its caller's.
contract BatchPayer {
    /// `token` is zero for the coin.
    struct Item {
        address token;
        address to;
        uint256 units;
        uint256 gas;
    }

    /// Follows each item's own logs. `caller` tells it from those of a recipient that re-enters.
    event ItemEnded(address indexed caller, bool succeeded);

    /// Returns the gas that each item used, or zero where it failed.
    function pay(Item[] calldata items) external payable returns (uint256[] memory gasUsed) {
        gasUsed = new uint256[](items.length);
        // Not the balance, which during a re-entry also holds the outer caller's coin.
        uint256 unspent = msg.value;
        for (uint256 i = 0; i < items.length; i++) {
            Item calldata item = items[i];
            uint256 coin = item.token == address(0) ? item.units : 0;
            require(coin <= unspent, "too little coin");
            uint256 gasBefore = gasleft();
            require(gasBefore - gasBefore / 32 > item.gas, "too little gas");
            try this.payOne{gas: item.gas}(item.token, msg.sender, item.to, item.units) {
                unspent -= coin;
                gasUsed[i] = gasBefore - gasleft();
                emit ItemEnded(msg.sender, true);
            } catch {
                emit ItemEnded(msg.sender, false);
            }
        }
        if (unspent != 0) sendCoin(msg.sender, unspent);
    }

    /// A call of its own, so that whatever a failed item did is undone.
    function payOne(address token, address from, address to, uint256 units) external {
        require(msg.sender == address(this));
        if (token == address(0)) return sendCoin(to, units);
        (bool done, bytes memory answer) =
            token.call(abi.encodeWithSignature("transferFrom(address,address,uint256)", from, to, units));
        require(done && (answer.length == 0 ? token.code.length != 0 : abi.decode(answer, (bool))));
    }

    function sendCoin(address to, uint256 units) private {
        (bool done,) = to.call{value: units}("");
        require(done);
    }
}
